// Tryton's hook for a site's own script. It logs Ada in, since the two dialogs of its login are beyond plain steps.
Sao.Session.get_credentials = function () {
    const session = new Sao.Session("office", "ada");
    const call = { id: 1, method: "common.db.login", params: ["ada", { password: "@PASSWORD@" }] };
    return jQuery
        .ajax({ url: "/office/", type: "post", contentType: "application/json", data: JSON.stringify(call) })
        .then(function (reply) {
            [session.user_id, session.session] = reply.result;
            return session;
        });
};
