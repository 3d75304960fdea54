ActiveRecord::Migration.verbose = false
ActiveRecord::Base.connection.execute('pragma synchronous = off')
ActiveRecord::Base.connection.migration_context.migrate
ActiveRecord::Base.connection.schema_cache.clear!
ActiveRecord::Base.descendants.each(&:reset_column_information)
Redmine::DefaultData::Loader.load('en')
Setting.app_title = 'Saltmarsh Museum'
Setting.welcome_text = 'Jobs and plans of the museum staff.'
Setting.login_required = '1'
Setting.notified_events = []

ada, tomas, mei, owen = ['Ada Byrne', 'Tomas Varga', 'Mei Tanaka', 'Owen Price'].map do |name|
  first, last = name.split
  user = User.new(firstname: first, lastname: last, mail: "#{first.downcase}@example.org", language: 'en')
  user.login, user.password, user.admin = first.downcase, ENV.fetch('PASSWORD'), first == 'Ada'
  user.save!
  user.pref.update!(auto_watch_on: [])
  user
end
User.find_by(login: 'admin').lock!
User.current = ada

site, building = { 'Website' => [ada, tomas, mei], 'Building' => [ada, tomas, mei, owen] }.map do |name, people|
  project = Project.create!(name: name, identifier: name.downcase, trackers: Tracker.all,
                            enabled_module_names: %w[issue_tracking time_tracking news wiki calendar])
  people.each { |user| Member.create!(project: project, user: user, roles: [Role.find_by!(name: 'Manager')]) }
  project
end

issues = [
  [site, 'Bug', 'Ticket checkout fails on Safari', tomas, 'The pay button does nothing on an iPhone.'],
  [site, 'Bug', 'Opening hours are wrong on the contact page', ada, 'It still shows the summer hours.'],
  [site, 'Feature', 'Newsletter sign-up form', nil, 'A short form in the footer.'],
  [site, 'Feature', 'Welsh translation of the visitor guide', tomas, 'The text is with the translator.'],
  [site, 'Bug', 'Donation page loads slowly', tomas, 'It takes about ten seconds.'],
  [site, 'Support', 'test please ignore', nil, ''],
  [site, 'Feature', 'Online gift shop', mei, 'Postcards and prints to begin with.'],
  [building, 'Bug', 'Roof leak above the map room', owen, 'Water comes in by the skylight after heavy rain.'],
  [building, 'Support', 'Annual lift inspection', owen, 'The certificate runs out in the spring.'],
  [building, 'Support', 'Repaint the entrance hall', ada, 'Two coats, in the same green.'],
  [building, 'Bug', 'Cafe dishwasher trips the fuse', tomas, 'Only on the hot cycle.'],
  [building, 'Feature', 'Bike racks by the side gate', nil, 'Room for eight bikes.']
].map do |project, tracker, subject, assignee, description|
  Issue.create!(project: project, tracker: Tracker.find_by!(name: tracker), subject: subject, assigned_to: assignee,
                description: description, author: mei)
end

Journal.create!(journalized: issues[7], user: owen, notes: 'Hartley Roofing came round and quoted 840 pounds.')
Issue.create!(project: building, tracker: Tracker.find_by!(name: 'Support'), subject: 'Replace the boiler', author: owen,
              description: 'The new one was fitted by Penrose Heating.')
     .reload.update!(status: IssueStatus.find_by!(name: 'Closed'))
[[5.5, 9], [7, 6], [4.5, 2]].each do |hours, days_ago|
  TimeEntry.create!(issue: issues[6], project: site, user: mei, author: mei, hours: hours,
                    spent_on: Date.today - days_ago, activity: TimeEntryActivity.first)
end
page = WikiPage.new(wiki: building.reload.wiki || Wiki.create!(project: building, start_page: 'Wiki'), title: 'Wiki')
page.save_with_content(WikiContent.new(author: owen, text: <<~TEXT)) or raise 'The wiki page was not saved.'
  Bins go out on Monday. Recycling is collected on Thursday.

  The stopcock is behind the cloakroom lockers.
TEXT
News.create!(project: building, author: owen, title: 'New door passes', description: 'Pick yours up at the front desk.')
