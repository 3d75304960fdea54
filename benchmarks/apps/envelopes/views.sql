-- The server stores only a log of changes, each a protobuf of four strings: table, row, column and value.
-- This view gives the latest value of each cell. A value is "S:" and a text, "N:" and a number, or "0:" for null.
create view cell as
with
    message as materialized (select timestamp, content as rest, unicode(substr(content, 2, 1)) as size from messages_binary),
    second as materialized (
        select timestamp, cast(substr(rest, 3, size) as text) as dataset,
            substr(rest, size + 3) as rest, unicode(substr(rest, size + 4, 1)) as size
        from message),
    third as materialized (
        select timestamp, dataset, cast(substr(rest, 3, size) as text) as id,
            substr(rest, size + 3) as rest, unicode(substr(rest, size + 4, 1)) as size
        from second),
    fourth as (
        select timestamp, dataset, id, cast(substr(rest, 3, size) as text) as field,
            cast(substr(rest, size + iif(substr(rest, size + 4, 1) < x'80', 5, 6)) as text) as value
        from third)
select dataset, id, field, max(timestamp) as changed,
    case substr(value, 1, 1) when 'S' then substr(value, 3) when 'N' then substr(value, 3) + 0 end as value
from fourth group by dataset, id, field;

-- Each row that has not been deleted, with its cells as a JSON object.
create view record as
select dataset, id, json_group_object(field, value) as data from cell group by dataset, id
having not max(field = 'tombstone' and value is 1);
